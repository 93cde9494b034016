@import dev.ropewalk.inspector.Say
@import dev.ropewalk.teams.Team
@param Team.State state
<span class="tag ${state == Team.State.RUNNING ? "good" : ""}">${Say.word(state)}</span>
