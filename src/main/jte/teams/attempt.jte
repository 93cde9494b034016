@import dev.ropewalk.inspector.Frame
@import dev.ropewalk.inspector.teams.TeamPages
@import dev.ropewalk.teams.attempts.Transcripts
@param Frame f
@param Transcripts.Transcript page
!{var attempt = page.attempt();}
<header>
  <a href="${f.url(attempt.team() == null ? "/teams" : "/team/" + attempt.team())}">${attempt.team() == null ? "Teams" : attempt.team()}</a>
  <h1>${TeamPages.subject(attempt)}</h1>@template.teams.outcome(attempt.outcome())
  @if(attempt.task() != null)<a class="button push" href="${f.task(attempt.task())}">The task</a>@endif
</header>
<div class="page team-page">
  <p class="muted">${attempt.member() == null ? "" : attempt.member() + " on "}${attempt.runtime() == null ? "The runner" : attempt.runtime()} · started @template.parts.time(attempt.startedAt()) ${TeamPages.usage(attempt.usage())}</p>
  @if(attempt.note() != null)<pre class="card note" tabindex="0">${attempt.note()}</pre>@endif
  <h2>Transcript</h2>
  @if(page.text().isEmpty())<p class="empty">It has printed nothing.</p>@else<pre class="card transcript">${page.text()}</pre>@endif
  @if(page.more())<p><a href="${f.url("/attempts/" + attempt.id(), "after", page.lastPart())}">The rest</a></p>@endif
</div>
