@import dev.ropewalk.code.handlers.Logs
@import dev.ropewalk.inspector.Frame
@import dev.ropewalk.inspector.Say
@param Frame f
@param Logs.Log page
!{var run = page.run();}
@template.code.tabs(f, "/logs")
<div class="page narrow">
  <dl>
    <dt>Handler</dt><dd>${run.handler()} at <code>${Say.commit(run.commit())}</code></dd>
    <dt>Outcome</dt><dd>${Say.word(run.status())}, exit code ${run.exitCode()}${run.httpStatus() == null ? "" : ", HTTP " + run.httpStatus()}, after ${Say.count(run.durationMs())} ms</dd>
    <dt>Run by</dt><dd>${run.member()}, @template.parts.time(run.startedAt())</dd>
  </dl>
  @template.parts.copy("Standard error", page.stderr())
  @if(page.nextOffset() != null)<a href="${f.url("/code/logs/" + run.logId(), "offset", page.nextOffset())}">More</a>@endif
</div>
