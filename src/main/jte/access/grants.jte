@import dev.ropewalk.inspector.ConsentPages
@import java.util.List
@param List<ConsentPages.Choice> choices
@if(choices.isEmpty())<p class="refusal">You are not a member of the project that it asks for.</p>@endif
@for(var choice : choices)
  <fieldset class="grant">
    <legend><label class="check"><input type="checkbox" name="project" value="${choice.project().key()}" checked="${choice.ticked()}"> ${choice.project().name()} <span class="muted">${choice.project().organization()}/${choice.project().key()}</span></label></legend>
    <div class="scopes">
      @for(var scope : choice.offered())
        @template.access.scope("scope:" + choice.project().key(), scope, choice.scopes().contains(scope))
      @endfor
    </div>
  </fieldset>
@endfor
