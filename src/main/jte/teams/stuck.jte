@import dev.ropewalk.core.Scope
@import dev.ropewalk.inspector.Frame
@import dev.ropewalk.teams.launch.Trouble
@import java.util.List
@param Frame f
@param List<Trouble.Stuck> all
@for(var stuck : all)
  !{var attempt = stuck.attempt();}
  <article class="card stack">
    <div class="row">
      @if(attempt == null)
        <span class="tag urgent">Paused</span><h2><a href="${f.url("/team/" + stuck.team())}">The team ${stuck.team()}</a></h2>
      @else
        <span class="tag urgent">Stuck</span><h2><a href="${f.task(attempt.task())}"><span class="id">${attempt.task()}</span> ${attempt.title()}</a></h2>
        <span class="muted push">${stuck.team()} · @template.parts.time(attempt.startedAt())</span>
      @endif
    </div>
    <p>${stuck.why()} @if(attempt != null && f.can(Scope.LOGS_READ))<a href="${f.url("/attempts/" + attempt.id())}">See its last attempt</a>.@endif</p>
    @if(stuck.resumable() && f.can(Scope.TEAMS_LAUNCH))
      @template.teams.action(f = f, op = "team.resume", team = stuck.team(), label = attempt == null ? "Go on" : "Try again", task = attempt == null ? null : attempt.task())
    @endif
  </article>
@endfor
