@import dev.ropewalk.core.Texts
@import dev.ropewalk.inspector.ActivityPages
@import dev.ropewalk.inspector.Frame
@import dev.ropewalk.inspector.Say
@param Frame f
@param ActivityPages.Deeds page
@template.access.activity(f, page.filters(), false)
<div class="scroll" tabindex="0" role="region" aria-label="Work history">
  <table>
    <thead><tr><th>When</th><th>Who</th><th>Task</th><th>What</th></tr></thead>
    <tbody>
    @for(var event : page.listed().events())
      <tr>
        <td class="muted">@template.parts.time(event.at())</td>
        <td>@template.work.actor(event)</td>
        <td>@if(event.task() != null)<a class="id" href="${f.task(event.task())}">${event.task()}</a>@endif</td>
        <td class="fill">${Say.deed(event.type())} <span class="muted">${Texts.cut(Say.body(event), 120)}</span></td>
      </tr>
    @endfor
    </tbody>
  </table>
</div>
<p class="page">
  @if(page.listed().events().isEmpty())<span class="muted">Nothing has happened yet.</span>@endif
  @if(page.listed().nextCursor() != null)<a href="${page.filters().url(f, "/activity", page.listed().nextCursor())}">Older</a>@endif
</p>
