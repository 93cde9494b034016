@import dev.ropewalk.access.Role
@import dev.ropewalk.inspector.AccessPages
@import dev.ropewalk.inspector.Frame
@import dev.ropewalk.inspector.Say
@import java.util.List
@param Frame f
@param AccessPages.Team page
<header><h1>Members</h1><span class="muted">${page.listed().total()}</span></header>
<div class="page">
  <section class="card stack">
    <h2>Add a member</h2>
    @template.parts.form(f = f, op = "member.add", kind = "fields", content = @`
      <label>Name <input name="name" required maxlength="100" autocomplete="off"></label>
      <label>E-mail, for signing in by code <input name="email" type="email" autocomplete="off"></label>
      @template.access.role(Role.DEVELOPER, List.of(), page.workstreams())
      <div class="wide"><button class="primary">Add member</button></div>
    `)
  </section>
  <ul class="rows">
    @for(var member : page.listed().members())
      <li>
        <details open="${member.id().equals(page.editing())}">
          <summary><strong>${member.name()}</strong> <span class="muted">${member.email()}</span>
            <span class="push">@for(var key : member.workstreams())<span class="tag stream">${key}</span> @endfor</span>
            <span class="tag">${Say.word(member.role())}</span>
          </summary>
          @if(!member.id().equals(page.editing()))
          !{String forms = f.url("/members", "cursor", page.cursor(), "edit", member.id());}
          <a href="${forms}" hx-get="${forms}" hx-trigger="intersect once" hx-select="#editing > *" hx-target="this" hx-swap="outerHTML">Edit</a>
          @else
          <div id="editing"><div class="stack">
            @template.parts.form(f = f, op = "member.update", kind = "fields", content = @`
              <input type="hidden" name="member" value="${member.id()}">
              <label>Name <input name="name" value="${member.name()}" required maxlength="100"></label>
              <label>E-mail <input name="email" type="email" value="${member.email()}"></label>
              @template.access.role(member.role(), member.workstreams(), page.workstreams())
              <div class="wide"><button>Save</button></div>
            `)
            <div class="row">
              <a class="button" href="${f.url("/keys", "member", member.id())}">Replace a lost key</a>
              @template.parts.form(f = f, op = "signin.link", content = @`<button name="member" value="${member.id()}">New sign-in link</button>`)
              @template.parts.form(f = f, op = "member.remove", confirm = "Remove " + member.name() + " and end their keys?", content = @`<button class="danger" name="member" value="${member.id()}">Remove</button>`)
            </div>
          </div></div>
          @endif
        </details>
      </li>
    @endfor
  </ul>
  @if(page.listed().nextCursor() != null)<a href="${f.url("/members", "cursor", page.listed().nextCursor())}">More members</a>@endif
</div>
