@import dev.ropewalk.core.Scope
@import dev.ropewalk.inspector.ActivityPages
@import dev.ropewalk.inspector.Frame
@param Frame f
@param ActivityPages.Filters by
@param boolean access
!{String path = access ? "/activity/access" : "/activity";}
<header>
  <h1>Activity</h1>
  <div class="tabs">
    <a href="${by.url(f, "/activity", null)}" aria-current="${access ? null : "page"}">Work history</a>
    <a href="${by.url(f, "/activity/access", null)}" aria-current="${access ? "page" : null}">Access records</a>
  </div>
  <a class="button push" href="${by.url(f, path + ".csv", null)}" download>Export CSV</a>
</header>
<form class="filters" id="filters" hx-preserve="true" role="search">
  @if(!access || f.can(Scope.AUDIT_READ))<input name="member" value="${by.member()}" placeholder="Member" aria-label="Member">@endif
  @if(access)<input name="key_id" value="${by.key()}" placeholder="Key id" aria-label="Key id">@endif
  <input name="task" value="${by.task()}" placeholder="Task" aria-label="Task">
  <button>Filter</button>
  @if(access)<span class="muted">${f.can(Scope.AUDIT_READ) ? "Everybody's" : "Your own"} calls, kept for 90 days.</span>@endif
</form>
