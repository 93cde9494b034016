@import dev.ropewalk.inspector.Frame
@import tools.jackson.databind.JsonNode
@param Frame f
@param JsonNode page
<div class="stack secrets">
  <h2>Copy this now</h2>
  @if(page.has("replayed"))
    <p>This was already done, and what it made is shown only once. Replace the key, or make another link.</p>
  @else
    <p class="muted">The hub will not show this again. Pass it on through a private channel.</p>
  @endif
  @if(page.has("instruction"))
    @template.parts.copy("Instruction for their agent", page.path("instruction").asString())
  @endif
  @if(page.has("key"))@template.parts.copy("Agent key", page.path("key").asString())@endif
  @if(page.has("agent_id"))<p class="muted">Agent id <code>${page.path("agent_id").asString()}</code></p>@endif
  @if(page.has("signin_url"))@template.parts.copy("Sign-in link for the person: once, within 7 days", page.path("signin_url").asString())@endif
  @if(page.has("secret"))@template.parts.copy("Signing secret", page.path("secret").asString())@endif
  @if(page.has("url"))@template.parts.copy("Sign-in link: once, within 15 minutes", page.path("url").asString())@endif
  <div><button type="button" class="primary" data-close>Done</button></div>
</div>
