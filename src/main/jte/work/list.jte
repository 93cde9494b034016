@import dev.ropewalk.inspector.BoardPages
@import dev.ropewalk.inspector.Frame
@import dev.ropewalk.inspector.Say
@param Frame f
@param BoardPages.Rows page
@template.work.filters(f, page.filters(), true)
<div class="scroll" id="tasks" tabindex="0" role="region" aria-label="Tasks">
  <table>
    <thead><tr><th>Id</th><th>Status</th><th>Title</th><th>Holder</th></tr></thead>
    <tbody>
    @for(var task : page.listed().tasks())
      <tr>
        <td class="id">${task.id()}</td>
        <td>@template.parts.status(task.status())</td>
        <td class="fill"><a class="plain" href="${f.task(task.id())}">${task.title()}</a> @template.parts.tags(task)</td>
        <td class="muted">${task.holder()}</td>
      </tr>
    @endfor
    </tbody>
  </table>
</div>
<p class="page row">
  <span class="muted">${Say.count(page.listed().total())}${page.listed().totalIsLowerBound() == null ? "" : "+"} in all</span>
  @if(page.listed().nextCursor() != null)<a href="${page.filters().url(f, "/list", page.filters().status(), page.listed().nextCursor())}">Next page</a>@endif
</p>
