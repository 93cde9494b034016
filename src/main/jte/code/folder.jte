@import dev.ropewalk.code.repo.EntryType
@import dev.ropewalk.inspector.Frame
@import dev.ropewalk.inspector.Say
@import dev.ropewalk.inspector.code.FilePages
@param Frame f
@param FilePages.Folder page
@template.code.tabs(f, "", page.ref())
<div class="filters">@template.code.crumbs(f, page.ref(), page.path(), page.tree().commit())</div>
<div class="scroll">
  <table>
    <thead><tr><th>Name</th><th>Bytes</th></tr></thead>
    <tbody>
    @for(var item : page.tree().entries().stream().sorted(java.util.Comparator.comparing(it -> it.type() != EntryType.DIRECTORY)).toList())
      !{boolean folder = item.type() == EntryType.DIRECTORY;}
      <tr>
        <td class="fill"><a class="${folder ? null : "plain"}" href="${f.url(folder ? "/code" : "/code/file", "ref", page.ref(), "path", item.path())}">${item.path().replaceFirst(".*/", "")}${folder ? "/" : ""}</a>
          @if(item.target() != null)<span class="muted">${Say.name(item.type())} to ${item.target()}</span>@endif</td>
        <td class="id">${item.size() == null ? "" : Say.count(item.size())}</td>
      </tr>
    @endfor
    </tbody>
  </table>
</div>
@if(page.tree().nextCursor() != null)<a class="page" href="${f.url("/code", "ref", page.ref(), "path", page.path(), "cursor", page.tree().nextCursor())}">More</a>@endif
