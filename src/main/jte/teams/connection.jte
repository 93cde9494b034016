@import dev.ropewalk.inspector.Frame
@import dev.ropewalk.inspector.Say
@import dev.ropewalk.teams.drafts.Managing
@param Frame f
@param Managing.Connection page
<header><a href="${f.url("/settings")}">Settings</a><h1>External agent connection</h1><a class="button push" href="${f.url("/settings/connection")}">Retry</a></header>
<div class="page narrow team-page">
  <section class="card stack">
    <div class="row"><h2>MCP</h2><span class="tag good">Ready</span></div>
    @template.parts.copy("The address with only the team tools", page.mcpUrl())
    <p>@if(page.lastConnected() == null)No client has called a tool in this project's latest ${Say.count(Managing.RECENT_CALLS)} calls. Registering the address does not show that one can: start a new session, and have it call <code>app_get_connection_info</code>.@else A client last called a tool @template.parts.time(page.lastConnected()).@endif</p>
  </section>
  <section class="card stack">
    <div class="row"><h2>Runners</h2><span class="tag ${page.runners().isEmpty() ? "warn" : "good"}">${page.runners().isEmpty() ? "None is ready" : "Ready"}</span></div>
    @for(var runner : page.runners())
      <p>${runner.name()} <span class="muted">offers ${String.join(", ", runner.runtimes())}, ${runner.maxParallel()} at once${runner.verifies() ? ", and verifies" : ""} · seen @template.parts.time(runner.seenAt())</span></p>
    @endfor
    @if(page.runners().isEmpty())@template.parts.copy("Run this in a checkout, on a machine that has the agents", "ropewalk runner --project " + f.project().key())@endif
  </section>
</div>
