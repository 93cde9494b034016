@import dev.ropewalk.evals.harness.Profiles
@param int row
@param String name
@param Profiles.Compute it
<tr>
  <td><input name="name${row}" aria-label="Name" value="${name}" readonly="${"standard".equals(name)}" placeholder="another"></td>
  <td><input name="seconds${row}" aria-label="Seconds" type="number" min="1" value="${it == null ? null : it.seconds()}"></td>
  <td><input name="memory_mb${row}" aria-label="Memory, MB" type="number" min="32" value="${it == null ? null : it.memoryMb()}"></td>
  <td><input name="disk_mb${row}" aria-label="Files, MB" type="number" min="1" value="${it == null ? null : it.diskMb()}"></td>
  <td><input name="concurrency${row}" aria-label="Starts at once" type="number" min="1" value="${it == null ? null : it.concurrency()}"></td>
  <td><input name="batch${row}" aria-label="Cases a start" type="number" min="1" value="${it == null ? null : it.batch()}"></td>
</tr>
