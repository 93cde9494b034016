@import dev.ropewalk.core.Scope
@import dev.ropewalk.inspector.Say
@param String name
@param Scope scope
@param boolean ticked
<label class="check"><input type="checkbox" name="${name}" value="${scope.text()}" checked="${ticked}"> <span><code>${scope.text()}</code> <span class="muted">${Say.allows(scope)}</span></span></label>
