@param String label
@param String text
<div class="value"><span class="muted small">${label}</span><pre>${text}</pre></div>
