@import dev.ropewalk.teams.Teammate
@param Teammate member
<fieldset class="card member" aria-label="Member">
  <label>Name <input name="name" value="${member.name()}" required autocomplete="off"></label>
  <label>Role <input name="role" value="${member.role()}" required list="roles" autocomplete="off"></label>
  <label>Runtime <input name="runtime" value="${member.runtime()}" required list="runtimes" autocomplete="off"></label>
  <label>Model <input name="model" value="${member.model()}" placeholder="The host's own" autocomplete="off"></label>
  <label>Effort <input name="effort" value="${member.effort()}" placeholder="The host's own" autocomplete="off"></label>
  <label>Only tasks labelled <input name="labels" value="${String.join(", ", member.wanted())}" placeholder="Any task" autocomplete="off"></label>
  <label class="wide">Workflow <textarea name="workflow" rows="2">${member.workflow()}</textarea></label>
  <div class="wide"><button type="button" class="quiet" data-remove-member>Remove</button></div>
</fieldset>
