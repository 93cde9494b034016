@import java.util.List
@param String title
@param String figure
@param List<Double> values
@param List<String> notes
!{double most = Math.max(1, values.stream().mapToDouble(value -> value).max().orElse(1));}
<figure class="card chart">
  <figcaption><span class="muted">${title}</span><strong>${figure}</strong></figcaption>
  <svg viewBox="0 0 ${values.size() * 20} 56" preserveAspectRatio="none" role="img" aria-label="${title}. ${String.join("; ", notes)}">
    @for(int i = 0; i < values.size(); i++)
      !{long height = Math.max(1, Math.round(56 * values.get(i) / most));}
      <rect x="${i * 20 + 2}" y="${56 - height}" width="16" height="${height}" rx="1.5" class="${values.get(i) == 0 ? "none" : null}"><title>${notes.get(i)}</title></rect>
    @endfor
  </svg>
  <div class="row muted small"><span>${values.size() - 1} days ago</span><span class="push">today</span></div>
</figure>
