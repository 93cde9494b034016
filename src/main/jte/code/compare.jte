@import dev.ropewalk.inspector.Frame
@import dev.ropewalk.inspector.code.FilePages
@param Frame f
@param FilePages.Compared page
@template.code.tabs(f, "/branches", page.head())
<form class="filters">
  <input name="head" value="${page.head()}" required placeholder="Head" aria-label="Head">
  <input name="base" value="${page.base()}" placeholder="Base" aria-label="Base">
  <button>Compare</button>
</form>
<div class="page">
  @template.code.diff(page.diff())
  @if(page.diff().nextCursor() != null)<a href="${f.url("/code/diff", "head", page.head(), "base", page.base(), "cursor", page.diff().nextCursor())}">More files</a>@endif
</div>
