@param String label
@param String text
<div class="copyable">
  <div class="row"><span class="label">${label}</span><button type="button" class="quiet push" data-copy aria-label="Copy: ${label}">Copy</button></div>
  <pre>${text}</pre>
</div>
