@import dev.ropewalk.core.Texts
@import dev.ropewalk.inspector.BoardPages
@import dev.ropewalk.inspector.Frame
@param Frame f
@param BoardPages.Drawing page
!{var graph = page.graph();}
<header><h1>Graph</h1><span class="muted">${page.focus() == null ? "The work in hand" : "Around " + page.focus()}${graph.partial() ? ", as far as " + graph.tasks().size() + " tasks" : ""}</span></header>
<form class="filters" id="filters" hx-preserve="true" role="search">
  <input name="task" id="q" value="${page.focus()}" placeholder="Centre on a task" aria-label="Centre on a task" data-key="/">
  <button>Show</button>
  <span class="legend"><i></i>comes before <i class="child"></i>is part of <i class="critical"></i>critical path</span>
</form>
@if(!graph.criticalPath().isEmpty())
  <p class="filters"><span class="muted">Critical path${graph.partial() ? " among these" : ""}:</span>
    @for(var id : graph.criticalPath())<a class="id" href="${f.url("/graph", "task", id)}">${id}</a>@endfor
  </p>
@endif
@if(graph.tasks().isEmpty())<div class="page"><p class="empty">There is no unfinished task.</p></div>@endif
@if(!graph.tasks().isEmpty() && graph.links().isEmpty())<p class="filters muted">None of these tasks waits for another.</p>@endif
<div class="scroll" id="canvas">
  <div class="graph" data-needs="dagre graph">
    <svg aria-hidden="true">
      <defs><marker id="arrow" viewBox="0 0 8 8" refX="7" refY="4" markerWidth="8" markerHeight="8" markerUnits="userSpaceOnUse" orient="auto"><path d="M0 1l7 3-7 3z"/></marker></defs>
      @for(var link : graph.links())<path data-from="${link.from()}" data-to="${link.to()}" class="link ${link.child() ? "child" : ""} ${page.isCritical(link) ? "critical" : ""}" marker-end="url(#arrow)"/>@endfor
    </svg>
    @for(var task : graph.tasks())
      <a class="card task ${graph.criticalPath().contains(task.id()) ? "critical" : ""} ${task.status().isClosed() ? "done" : ""}" href="${f.task(task.id())}" data-task="${task.id()}" data-first="${graph.criticalPath().indexOf(task.id()) == 0 ? "true" : null}" title="${task.title()}">
        <span class="row"><span class="id">${task.id()}</span>@template.parts.status(task.status())
          @if(task.holder() != null)<span class="small push">${Texts.cut(task.holder(), 12)}</span>@elseif(task.blockedBy() != null)<span class="tag warn push">Blocked</span>@endif
        </span>
        <span class="title">${task.title()}</span>
      </a>
    @endfor
  </div>
</div>
