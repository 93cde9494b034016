@import dev.ropewalk.inspector.Say
@import dev.ropewalk.teams.attempts.Attempt
@param Attempt.Outcome outcome
@if(outcome == null)<span class="tag review">Running</span>@else<span class="tag ${outcome == Attempt.Outcome.RETURNED ? "review" : outcome.isComplete() ? "good" : outcome == Attempt.Outcome.STOPPED ? "" : "urgent"}">${Say.word(outcome)}</span>@endif
