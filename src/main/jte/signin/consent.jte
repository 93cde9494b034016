@import dev.ropewalk.inspector.ConsentPages
@import dev.ropewalk.inspector.Frame
@param Frame f
@param ConsentPages.Consent page
<h1>Allow <bdi>${page.request().client().name()}</bdi>?</h1>
<form method="post" action="${page.action()}" class="stack">
  <input type="hidden" name="csrf" value="${f.csrf()}">
  @if(page.request().client().isCommandLine())
    <p>It will act as you, <strong>${page.member()}</strong>, in all your projects. Allow it only if you have just run <code>ropewalk login</code>.</p>
  @else
    <p>It will act as an agent of <strong>${page.member()}</strong>, in the projects that you tick. It chose its own name, so allow it only if you have just connected it.</p>
    @template.access.grants(page.choices())
  @endif
  <p class="muted">The answer goes to <strong>${page.destination()}</strong>.</p>
  <div class="row">
    <button class="primary" name="decision" value="approve">Approve</button>
    <button name="decision" value="deny">Deny</button>
  </div>
</form>
