@import dev.ropewalk.inspector.Forms
@import dev.ropewalk.work.Check
@import java.util.List
@param String label
@param List<Check> checks
!{String names = String.join("\n", checks.stream().map(Check::name).toList());}
<input type="hidden" name="was:checks" value="${Forms.fingerprint(names)}">
<label>${label} <span class="muted">one reported name a line</span><textarea name="checks" rows="2">${names}</textarea></label>
