@import dev.ropewalk.access.Role
@import dev.ropewalk.access.Workstreams
@import dev.ropewalk.inspector.Say
@import java.util.List
@param Role current
@param List<String> limited
@param List<Workstreams.Workstream> workstreams
<label>Role
  <select name="role">
    @for(var role : Role.values())<option value="${Say.name(role)}" selected="${role == current}">${Say.word(role)}</option>@endfor
  </select>
</label>
@if(!workstreams.isEmpty())
  <fieldset class="wide">
    <legend>Only these workstreams <span class="muted">(none ticked means all)</span></legend>
    <input type="hidden" name="workstreams" value="">
    <div class="row">
      @for(var workstream : workstreams)
        <label class="check"><input type="checkbox" name="workstreams" value="${workstream.key()}" checked="${limited.contains(workstream.key())}"> ${workstream.name()}</label>
      @endfor
    </div>
  </fieldset>
@endif
