@param String text
!{String[] parts = text == null ? new String[0] : text.split("`", -1);}<%-- A message, in which backticks set off values. If a value has one of its own, they are left as they are.
--%>@if(parts.length % 2 == 0)${text}@else@for(int i = 0; i < parts.length; i++)@if(i % 2 == 0)${parts[i]}@else<code class="quoted">${parts[i]}</code>@endif@endfor@endif