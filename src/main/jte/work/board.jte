@import dev.ropewalk.inspector.BoardPages
@import dev.ropewalk.inspector.Frame
@import dev.ropewalk.inspector.Say
@param Frame f
@param BoardPages.Columns page
@template.work.filters(f, page.filters(), false)
<div class="board" id="board">
  @for(var column : page.columns())
    <section>
      <h2>@template.parts.status(column.status()) <span class="muted">${Say.count(column.total())}</span></h2>
      @for(var task : column.tasks())
        <a class="card task" href="${f.task(task.id())}">
          <span class="row"><span class="id">${task.id()}</span><span class="muted small push">${task.holder()}</span></span>
          <span class="title">${task.title()}</span>
          <span class="row tags">@template.parts.tags(task)</span>
        </a>
      @endfor
      @if(column.total() > column.tasks().size())<a href="${page.filters().url(f, "/list", Say.name(column.status()), null)}">See all</a>@endif
    </section>
  @endfor
</div>
