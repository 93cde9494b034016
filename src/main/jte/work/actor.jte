@import dev.ropewalk.work.Events
@param Events.Event event
@if(event.member() == null)<span class="muted">The hub</span>@else<strong>${event.member()}</strong>@if(!event.person()) <span class="tag">agent</span>@endif @endif
