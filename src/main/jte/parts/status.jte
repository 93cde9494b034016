@import dev.ropewalk.inspector.Say
@import dev.ropewalk.work.Status
@param Status status
<span class="status ${Say.name(status)}">${Say.word(status)}</span>
