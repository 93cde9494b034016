@import dev.ropewalk.code.read.Diffs
@import dev.ropewalk.inspector.Say
@import dev.ropewalk.inspector.code.DiffLine
@param Diffs.Diff diff
<p class="muted">${diff.totalFiles()} ${diff.totalFiles() == 1 ? "file" : "files"} changed${diff.base() == null ? "" : " since " + Say.commit(diff.base())}</p>
@for(var change : diff.files())
  <section class="patch">
    <h2 class="row">${change.oldPath() == null ? "" : change.oldPath() + " → "}${change.path()} <span class="tag">${Say.word(change.status())}</span>
      <span class="tag good push">+${change.additions()}</span><span class="tag urgent">−${change.deletions()}</span></h2>
    @for(var line : DiffLine.of(change.patch()))
      <div class="line ${line.kind()}"><i>${line.before()}</i><i>${line.after()}</i><span>${line.text()}</span></div>
    @endfor
    @if(change.binary() != null)<div class="line hunk"><span>A binary file.</span></div>@endif
    @if(change.cut() != null)<div class="line hunk"><span>The patch is longer than this; read the rest in a checkout.</span></div>@endif
  </section>
@endfor
