@import dev.ropewalk.inspector.Frame
@import dev.ropewalk.inspector.Say
@import java.util.List
@param Frame f
@param String ref
@param String path
@param String commit
!{var names = List.of(path.split("/"));}
<span class="crumbs"><a href="${f.url("/code", "ref", ref)}">${f.project().key()}</a>
  @for(int i = 0; i < names.size() - 1; i++) / <a href="${f.url("/code", "ref", ref, "path", String.join("/", names.subList(0, i + 1)))}">${names.get(i)}</a>@endfor
  / <strong>${names.isEmpty() ? "" : names.getLast()}</strong>
</span>
<code class="muted push">${Say.commit(commit)}</code>
