@import dev.ropewalk.inspector.Frame
@param Frame f
@param String page
<h1>Sign in</h1>
<form method="post" class="stack">
  <p>This link signs you in to the Inspector. It works once.</p>
  <button class="primary" autofocus>Sign in</button>
</form>
