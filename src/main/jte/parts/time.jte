@import dev.ropewalk.inspector.Say
@import java.time.Instant
@param Instant at
<time datetime="${at.toString()}" title="${at.toString()}">${Say.when(at)}</time>
