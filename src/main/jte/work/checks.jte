@import dev.ropewalk.inspector.Forms
@import dev.ropewalk.work.Check
@import java.util.List
@param String label
@param List<Check> checks
!{String names = String.join("\n", checks.stream().map(Forms::line).toList());}
<input type="hidden" name="was:checks" value="${Forms.fingerprint(names)}">
<label>${label} <span class="muted">one a line: a name that CI reports, or executables/NAME</span><textarea name="checks" rows="2">${names}</textarea></label>
