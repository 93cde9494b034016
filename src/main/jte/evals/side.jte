@import dev.ropewalk.inspector.Frame
@param Frame f
@param String id
@param String name
@param int trials
@if(id.startsWith("run_"))<a class="compared" href="${f.url("/runs/" + id)}">${name}</a>@else${name}@endif@if(trials > 1), ${trials} trials@endif <span class="id">${id}</span>
