@import dev.ropewalk.core.Scope
@import dev.ropewalk.inspector.Frame
@import java.util.List
@param Frame f
@param String current
@param String ref = null
<header>
  <h1>Code</h1>
  <div class="tabs">
    @for(var tab : List.of(List.of("", "Files"), List.of("/search", "Search"), List.of("/branches", "Branches"), List.of("/run", "Run"), List.of("/logs", "Logs")))
      @if((!tab.get(0).equals("/run") || f.can(Scope.EXECUTABLE_INVOKE)) && (!tab.get(0).equals("/logs") || f.can(Scope.LOGS_READ)))
        <a href="${f.url("/code" + tab.get(0), "ref", ref)}" aria-current="${tab.get(0).equals(current) ? "page" : null}">${tab.get(1)}</a>
      @endif
    @endfor
  </div>
  @if(ref != null)<span class="tag stream push">${ref}</span>@endif
</header>
