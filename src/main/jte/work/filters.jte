@import dev.ropewalk.core.Scope
@import dev.ropewalk.inspector.BoardPages
@import dev.ropewalk.inspector.Frame
@import dev.ropewalk.inspector.Say
@import dev.ropewalk.work.Status
@param Frame f
@param BoardPages.Filters by
@param boolean list
<header>
  <h1>Tasks</h1>
  <div class="tabs">
    <a href="${by.url(f, "/board", null, null)}" aria-current="${list ? null : "page"}">Board</a>
    <a href="${by.url(f, "/list", null, null)}" aria-current="${list ? "page" : null}">List</a>
  </div>
  @if(f.can(Scope.WORK_WRITE))<a class="button primary push" href="${f.url("/tasks/new")}" data-key="c">New task</a>@endif
</header>
<form class="filters" id="filters" hx-preserve="true" role="search">
  <input type="search" name="q" id="q" value="${by.query()}" placeholder="Search, or press /" aria-label="Search" data-key="/">
  @if(!by.workstreams().isEmpty())
    <select name="workstream" aria-label="Workstream">
      <option value="">All workstreams</option>
      @for(var workstream : by.workstreams())<option value="${workstream.key()}" selected="${workstream.key().equals(by.workstream())}">${workstream.name()}</option>@endfor
    </select>
  @endif
  @if(list)
    <select name="status" aria-label="Status">
      <option value="">Any status</option>
      @for(var status : Status.values())<option value="${Say.name(status)}" selected="${Say.name(status).equals(by.status())}">${Say.word(status)}</option>@endfor
    </select>
  @endif
  <input name="label" id="label" value="${by.label()}" placeholder="Label" aria-label="Label">
  <button>Filter</button>
</form>
