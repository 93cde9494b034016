@import dev.ropewalk.inspector.ManualPages
@import dev.ropewalk.inspector.Frame
@param Frame f
@param ManualPages.Shown page
<header><a href="/docs">Manual</a></header>
<div class="page split manual">
  <article class="prose">$unsafe{page.html()}</article>
  <aside aria-label="Pages">
    @for(var title : page.titles().entrySet())<a href="/docs/${title.getKey()}">${title.getValue()}</a>@endfor
  </aside>
</div>
