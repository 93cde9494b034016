@import dev.ropewalk.inspector.Say
@import dev.ropewalk.work.TaskSummary
@param TaskSummary task
@if(task.priority() < 2)<span class="tag urgent">P${task.priority()}</span>@endif
@if(task.blockedBy() != null)
  @for(var reason : task.blockedBy().stream().map(Say::blocker).distinct().toList())<span class="tag warn">${reason}</span>@endfor
@endif
@if(task.workstream() != null)<span class="tag stream">${task.workstream()}</span>@endif
@if(task.labels() != null)
  @for(var label : task.labels())<span class="tag">${label}</span>@endfor
@endif
