@import dev.ropewalk.inspector.Frame
@import dev.ropewalk.inspector.code.FilePages
@param Frame f
@param FilePages.File page
@template.code.tabs(f, "", page.ref())
<div class="filters">@template.code.crumbs(f, page.ref(), page.file().path(), page.commit())</div>
@template.parts.form(f = f, op = "file.commit", kind = "page fields", then = f.url("/code/file", "path", page.file().path()) + "&ref={/ref}", content = @`
  <input type="hidden" name="path" value="${page.file().path()}">
  <input type="hidden" name="base" value="${page.commit()}">
  <%-- A browser drops a line break that directly follows the tag, so one is put there for it. --%>
  <textarea class="wide editor" name="text" rows="24" spellcheck="false" wrap="off" aria-label="The file's text">${"\n" + page.file().text()}</textarea>
  <label>Message <input name="message" placeholder="Edit ${page.file().path()}"></label>
  <label>Branch <input name="branch" value="${page.ref() == null ? "" : page.ref().replaceFirst("^refs/heads/", "")}" placeholder="the main branch"></label>
  <div class="wide"><button class="primary">Commit</button></div>
`)
