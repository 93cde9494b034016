@import dev.ropewalk.access.Whoami
@import dev.ropewalk.core.Scope
@import dev.ropewalk.inspector.Frame
@import dev.ropewalk.inspector.Say
@param Frame f
@param Whoami.Self page
<header><h1>Projects</h1></header>
<div class="page narrow">
  @if(page.projects().isEmpty())
    <p class="empty">This sign-in reaches no project. Ask an admin to add you to one, and for a new link.</p>
  @else
    <ul class="rows">
      @for(var project : page.projects())
        <li><a class="row" href="/p/${project.key()}"><strong>${project.name()}</strong> <span class="muted">${project.organization()}/${project.key()}</span> <span class="tag push">${Say.word(project.role())}</span></a></li>
      @endfor
    </ul>
  @endif
  @if(page.projects().stream().anyMatch(project -> project.scopes().contains(Scope.ADMIN)))
    <section class="card stack">
      <h2>New project</h2>
      @template.parts.form(f = f, op = "project.create", kind = "fields", then = "/p/{/project/key}", content = @`
        <label>Key, as in its URL <input name="key" required placeholder="storefront" autocomplete="off"></label>
        <label>Name <input name="name" autocomplete="off"></label>
        <label>Organization <input name="organization" placeholder="${page.projects().getFirst().organization()}"></label>
        <div class="wide"><button class="primary">Create project</button></div>
      `)
    </section>
    <details class="card">
      <summary>New organization</summary>
      @template.parts.form(f = f, op = "organization.create", kind = "fields", content = @`
        <label>Key <input name="key" required autocomplete="off"></label>
        <label>Name <input name="name" autocomplete="off"></label>
        <div class="wide"><button>Create organization</button></div>
      `)
    </details>
  @endif
  <form method="post" action="/signout">
    <input type="hidden" name="csrf" value="${f.csrf()}">
    <button name="everywhere" value="true">Sign out of every browser</button>
  </form>
</div>
