@import dev.ropewalk.inspector.Say
@import dev.ropewalk.inspector.evals.Figures
@param Enum<?> value
<span class="tag ${Figures.tone(value)}">${Say.word(value)}</span>
