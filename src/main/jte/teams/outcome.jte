@import dev.ropewalk.inspector.Say
@import dev.ropewalk.teams.attempts.Attempt
@param Attempt.Outcome outcome
@if(outcome == null)<span class="tag review">Running</span>@else<span class="tag ${outcome.isGood() ? "good" : outcome == Attempt.Outcome.STOPPED ? "" : "urgent"}">${Say.word(outcome)}</span>@endif
