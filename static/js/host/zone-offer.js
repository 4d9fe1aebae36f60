// Offer to switch the house to this browser's time zone. The server sends an empty response if there is no need.
const container = document.getElementById('zone-offer');
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;

// Post the answer without leaving the New tournament page, so that nothing typed there is lost.
async function answerInPlace(event) {
  event.preventDefault();
  const body = new URLSearchParams(new FormData(event.target));
  body.set('answer', event.submitter.value);
  body.set('from', 'new');
  const response = await fetch(event.target.action, { method: 'POST', body });
  const page = new DOMParser().parseFromString(await response.text(), 'text/html');
  if (!page.getElementById('locality')) return location.reload();
  document.getElementById('locality').replaceWith(page.getElementById('locality'));
  container.replaceChildren(...page.querySelectorAll('main > [role=status]'));
  container.hidden = !container.childElementCount;
}

if (document.getElementById('locality')) container.addEventListener('submit', answerInPlace);

fetch(`${container.dataset.address}?${new URLSearchParams({ zone })}`, { redirect: 'error' })
  .then((response) => (response.ok ? response.text() : ''))
  .then((offer) => {
    container.innerHTML = offer;
    container.hidden = !offer;
  })
  .catch(() => {}); // If the request fails, the next page load tries again.
