@import dev.ropewalk.core.Scope
@import dev.ropewalk.inspector.Frame
@import dev.ropewalk.inspector.Markdown
@import dev.ropewalk.inspector.Say
@import dev.ropewalk.inspector.teams.TeamPages
@import dev.ropewalk.teams.Team
@import dev.ropewalk.teams.launch.Progress
@param Frame f
@param Progress.Report page
!{var team = page.team();}
!{var launch = page.launch();}
!{var running = team.state() == Team.State.RUNNING;}
!{var atRest = !running && team.state() != Team.State.TRASHED;}
<header>
  <a href="${f.url("/teams")}">Teams</a><h1>${team.name()}</h1>@template.teams.state(team.state())
  <div class="row push">
    @if(running && f.can(Scope.TEAMS_LAUNCH))
      @template.teams.action(f = f, op = "team.stop", team = team.name(), label = "Stop", confirm = "Stop its agents now? Their worktrees are kept.")
    @elseif(atRest && f.can(Scope.TEAMS_WRITE))
      <a class="button" href="${f.url("/team/" + team.name() + "/edit")}">Edit</a>
      @template.teams.post(f = f, path = "/team/" + team.name() + "/trash", content = @`<input type="hidden" name="revision" value="${team.revision()}"><button>Trash</button>`)
    @endif
  </div>
</header>
<div class="page home team-page">
  <div class="stack">
    @if(atRest && f.can(Scope.TEAMS_LAUNCH))@template.teams.launch(f, page)@endif
    @if(launch != null)
      @if(launch.paused() != null)
        <div class="card row"><span class="tag urgent">Paused</span><span>${launch.paused()}</span>@if(f.can(Scope.TEAMS_LAUNCH))<div class="push">@template.teams.action(f, "team.resume", team.name(), "Go on")</div>@endif</div>
      @endif
      @for(var warning : launch.warnings())<div class="card stack"><div><span class="tag warn">Warning</span></div><div class="prose">$unsafe{Markdown.html(warning)}</div></div>@endfor
      @if(!page.ready().isEmpty() && f.can(Scope.WORK_REVIEW))
        <div class="card row"><span class="tag review">Review</span><span>Deliveries that wait for approval: ${page.ready().size()}</span><a class="button push" href="${f.url("/team/" + team.name() + "/approve")}">Approve together</a></div>
      @endif
      @if(!page.running().isEmpty())
        <h2>At work <span class="muted">${page.running().size()}</span></h2>
        @template.teams.attempts(f, page.running())
      @elseif(running && launch.paused() == null)
        <p class="empty">Nobody is running. A member starts when there is something for it.</p>
      @endif
      @if(!page.attempts().isEmpty())
        <h2>Ended</h2>
        @template.teams.attempts(f, page.attempts())
        @if(page.nextCursor() != null)<p><a href="${f.url("/team/" + team.name(), "cursor", page.nextCursor())}">Older</a></p>@endif
      @endif
    @endif
  </div>
  <div class="stack">
    @if(team.description() != null)<p>${team.description()}</p>@endif
    @if(launch != null)
      <dl class="card">
        <dt>Launched</dt><dd>@template.parts.time(launch.startedAt()) by ${launch.by()}</dd>
        @if(launch.goal() != null)<dt>Goal</dt><dd>${launch.goal()}</dd>@endif
        @if(launch.parent() != null)<dt>Under</dt><dd><a href="${f.task(launch.parent())}">${launch.parent()}</a></dd>@endif
        @if(launch.integrate() != null)<dt>Merges into</dt><dd><a href="${f.url("/code/diff", "head", launch.integrate())}">${launch.integrate()}</a></dd>@endif
        <dt>Attempts</dt><dd>${launch.attempts()} of ${launch.limits().total()}, ${launch.limits().atOnce()} at once</dd>
        <dt>Spend</dt><dd>${TeamPages.dollars(launch.spentUsd())}${launch.limits().spendUsd() == null ? "" : " of " + TeamPages.dollars(launch.limits().spendUsd())} · ${Say.count(launch.tokens())} tokens</dd>
      </dl>
    @endif
    <h2>Members</h2>
    <ul class="rows">
      @for(var member : team.members())
        <li>
          <div class="row"><strong>${member.name()}</strong><span class="muted">${member.role()}</span>@for(var label : member.wanted())<span class="tag">${label}</span>@endfor</div>
          <p class="muted small">${member.runtime()}${member.model() == null ? "" : " · " + member.model()}${member.effort() == null ? "" : " · " + member.effort()}</p>
        </li>
      @endfor
    </ul>
  </div>
</div>
