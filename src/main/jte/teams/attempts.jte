@import dev.ropewalk.core.Scope
@import dev.ropewalk.core.Texts
@import dev.ropewalk.inspector.Frame
@import dev.ropewalk.inspector.teams.TeamPages
@import dev.ropewalk.teams.attempts.AttemptView
@import java.util.List
@param Frame f
@param List<AttemptView> attempts
<ul class="rows">
  @for(var attempt : attempts)
    <li class="working">
      <div class="row">
        <a href="${f.can(Scope.LOGS_READ) ? f.url("/attempts/" + attempt.id()) : null}">${TeamPages.subject(attempt)}</a>
        <span class="push">@template.teams.outcome(attempt.outcome())</span>
      </div>
      @if(attempt.note() != null)<p>${Texts.firstLine(attempt.note())}</p>@endif
      !{var usage = TeamPages.usage(attempt.usage());}
      <p class="muted small">${attempt.member() == null ? "The runner" : attempt.member() + " on " + attempt.runtime()} · started @template.parts.time(attempt.startedAt())${usage.isEmpty() ? "" : " · " + usage}</p>
    </li>
  @endfor
</ul>
