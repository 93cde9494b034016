@import dev.ropewalk.inspector.Forms
@import dev.ropewalk.inspector.Frame
@import dev.ropewalk.work.TaskView
@param Frame f
@param TaskView task
@if(task.description() != null)@template.parts.markdown(f, task.description())@endif
@if(!task.acceptance().isEmpty())
  <section>
    <h2>Acceptance</h2>
    <ul class="criteria">@for(var criterion : task.acceptance())<li>@template.parts.markdown(f, criterion)</li>@endfor</ul>
  </section>
@endif
@if(task.specs() != null)
  @for(var spec : task.specs().entrySet())
    <details class="card" id="spec-${Forms.fingerprint(spec.getKey() + spec.getValue())}" hx-preserve="true"><summary>${spec.getKey()}</summary>@template.parts.markdown(f, spec.getValue())</details>
  @endfor
@endif
