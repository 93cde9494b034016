@import dev.ropewalk.inspector.Forms
@import dev.ropewalk.inspector.Frame
@import dev.ropewalk.inspector.TaskPages
@import java.util.List
@import java.util.Map
@param Frame f
@param TaskPages.Form page
!{var task = page.task();}
!{String description = task == null || task.description() == null ? "" : task.description();}
!{String acceptance = task == null ? "" : String.join("\n", task.acceptance());}
!{String labels = task == null ? "" : String.join(", ", task.labels());}
!{String dependencies = task == null ? "" : String.join(", ", task.dependsOn());}
<header><a href="${f.url("/board")}">Tasks</a><h1>${f.title()}</h1></header>
@template.parts.form(f = f, op = task == null ? "task.create" : "task.update", kind = "page narrow fields", then = f.url("/tasks/{/task/id}"), content = @`
  @if(task != null)
    <input type="hidden" name="task" value="${task.id()}">
    <input type="hidden" name="expected_revision" value="${task.revision()}">
    @for(var shown : Map.of("title", task.title(), "description", description, "acceptance", acceptance, "labels", labels, "depends_on", dependencies, "priority", "" + task.priority(), "workstream", task.workstream() == null ? "" : task.workstream(), "paths", String.join("\n", task.paths())).entrySet())
      <input type="hidden" name="was:${shown.getKey()}" value="${Forms.fingerprint(shown.getValue())}">
    @endfor
  @endif
  <label class="wide">Title <input name="title" value="${task == null ? "" : task.title()}" required maxlength="500" autofocus autocomplete="off"></label>
  <label class="wide">Description <span class="muted">Markdown</span><textarea name="description" rows="9">${description}</textarea></label>
  <div class="wide stack"><div><button type="button" class="quiet" hx-post="${f.url("/preview")}" hx-target="#preview">Preview</button></div><div id="preview"></div></div>
  <label class="wide">Acceptance <span class="muted">one criterion a line</span><textarea name="acceptance" rows="3">${acceptance}</textarea></label>
  <label>Priority <span class="muted">0 is first</span><input name="priority" type="number" min="0" max="1000" value="${task == null ? 2 : task.priority()}"></label>
  <label>Labels <input name="labels:commas" value="${labels}" placeholder="bug, api"></label>
  @if(!page.workstreams().isEmpty())
    <label>Workstream
      <select name="workstream">
        <option value="">None</option>
        @for(var workstream : page.workstreams())<option value="${workstream.key()}" selected="${task != null && workstream.key().equals(task.workstream())}">${workstream.name()}</option>@endfor
      </select>
    </label>
  @endif
  <label>Waits for <input name="depends_on:commas" value="${dependencies}" placeholder="T-1, T-2"></label>
  <input type="hidden" name="was:parent" value="${Forms.fingerprint(task == null || task.parent() == null ? "" : task.parent())}">
  <label>Part of <input name="parent" value="${page.parent()}" placeholder="T-3"></label>
  <label class="wide">Paths that it will touch <span class="muted">one a line</span><textarea name="paths" rows="2">${task == null ? "" : String.join("\n", task.paths())}</textarea></label>
  <div class="wide">@template.work.checks(label = "Checks", checks = task == null ? List.of() : task.checks())</div>
  <div class="wide row"><button class="primary">${task == null ? "Create task" : "Save"}</button><a class="button quiet" href="${task == null ? f.url("/board") : f.task(task.id())}">Back</a></div>
`)
