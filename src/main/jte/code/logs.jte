@import dev.ropewalk.code.handlers.Logs
@import dev.ropewalk.inspector.Frame
@import dev.ropewalk.inspector.Say
@param Frame f
@param Logs.Runs page
@template.code.tabs(f, "/logs")
<div class="scroll" id="logs" tabindex="0" role="region" aria-label="Logs">
  <table>
    <thead><tr><th>When</th><th>Handler</th><th>Outcome</th><th>Took</th><th>Member</th><th>Commit</th></tr></thead>
    <tbody>
    @for(var run : page.logs())
      <tr>
        <td class="muted">@template.parts.time(run.startedAt())</td>
        <td class="fill"><a href="${f.url("/code/logs/" + run.logId())}">${run.handler()}</a></td>
        <td><span class="tag ${run.status() == Logs.Status.OK ? "good" : "urgent"}">${Say.word(run.status())}</span></td>
        <td>${Say.count(run.durationMs())} ms</td>
        <td>${run.member()}</td>
        <td><code>${Say.commit(run.commit())}</code></td>
      </tr>
    @endfor
    </tbody>
  </table>
</div>
<p class="page">
  @if(page.logs().isEmpty())<span class="muted">No handler has run yet.</span>@endif
  @if(page.nextCursor() != null)<a href="${f.url("/code/logs", "cursor", page.nextCursor())}">Older</a>@endif
</p>
