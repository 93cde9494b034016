@import dev.ropewalk.core.Scope
@import dev.ropewalk.inspector.Frame
@import dev.ropewalk.inspector.Say
@import dev.ropewalk.work.Settings
@import dev.ropewalk.inspector.ProjectPages
@param Frame f
@param ProjectPages.Shown page
!{var rules = page.configured().settings();}
!{var project = page.configured().project();}
<header><h1>Settings</h1><span class="muted">${project.organization()}/${project.key()} · ${project.id()}</span></header>
<div class="page narrow">
  @template.parts.form(f = f, op = "project.update", content = @`
    <fieldset class="stack" disabled="${!f.can(Scope.ADMIN)}">
      <label>Name <input name="name" value="${project.name()}" required></label>
      <label>Brief: what every agent should know <textarea name="brief" rows="5">${project.brief()}</textarea></label>
      <fieldset>
        <legend>A delivery is accepted when</legend>
        @for(var policy : Settings.Policy.values())
          <label class="check"><input type="radio" name="acceptance" value="${Say.name(policy)}" checked="${policy == rules.acceptance()}"> ${Say.accepts(policy)}</label>
        @endfor
      </fieldset>
      @template.work.checks("Checks that every delivery must meet", rules.checks())
      <label>A task stops blocking others once it is
        <select name="unblock_on">
          @for(var moment : Settings.UnblockOn.values())<option value="${Say.name(moment)}" selected="${moment == rules.unblockOn()}">${Say.word(moment)}</option>@endfor
        </select>
      </label>
      <input type="hidden" name="auto_finalize" value="false">
      <label class="check"><input type="checkbox" name="auto_finalize" value="true" checked="${rules.autoFinalize()}"> Accept as soon as that is met, without a planner's last word</label>
      <div>@if(f.can(Scope.ADMIN))<button class="primary">Save settings</button>@else<span class="muted">Only an admin changes these.</span>@endif</div>
    </fieldset>
  `)
  @if(page.webhook() != null)
    <section class="card stack">
      <h2>Webhook</h2>
      <p class="muted">${page.webhook().host() == null ? "Posts each question, review and unknown execution, in a form that Slack takes." : "It goes to " + page.webhook().host() + "."}</p>
      @if(page.webhook().error() != null)<p class="refusal">${page.webhook().error()} It is being tried again.</p>@endif
      @template.parts.form(f = f, op = "webhook.set", kind = "inline", content = @`
        <textarea name="url" rows="1" required placeholder="https://…" aria-label="Webhook URL"></textarea>
        <button>Set webhook</button>
      `)
      @if(page.webhook().host() != null)@template.parts.form(f = f, op = "webhook.remove", content = @`<button class="danger">Remove webhook</button>`)@endif
    </section>
  @endif
  @if(f.can(Scope.TEAMS_READ))<p><a href="${f.url("/settings/connection")}">External agent connection</a></p>@endif
  @if(f.can(Scope.WORK_WRITE))
    <section class="card stack">
      <h2>New workstream</h2>
      @template.parts.form(f = f, op = "workstream.create", kind = "fields", content = @`
        <label>Key <input name="key" required placeholder="backend" autocomplete="off"></label>
        <label>Name <input name="name" autocomplete="off"></label>
        <div class="wide"><button>Create workstream</button></div>
      `)
    </section>
  @endif
</div>
