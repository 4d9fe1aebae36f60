// Offer to put the house in this browser's time zone. The server knows whether there is a need.
const place = document.getElementById('zone-offer');
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;

// New tournament stays open, so that what has been typed in it is kept.
async function answerInPlace(event) {
  event.preventDefault();
  const body = new URLSearchParams(new FormData(event.target));
  body.set('answer', event.submitter.value);
  body.set('from', 'new');
  const response = await fetch(event.target.action, { method: 'POST', body });
  const page = new DOMParser().parseFromString(await response.text(), 'text/html');
  if (!page.getElementById('locality')) return location.reload();
  document.getElementById('locality').replaceWith(page.getElementById('locality'));
  place.replaceChildren(...page.querySelectorAll('main > [role=status]'));
  place.hidden = !place.childElementCount;
}

if (document.getElementById('locality')) place.addEventListener('submit', answerInPlace);

fetch(`${place.dataset.address}?${new URLSearchParams({ zone })}`, { redirect: 'error' })
  .then((response) => (response.ok ? response.text() : ''))
  .then((offer) => {
    place.innerHTML = offer;
    place.hidden = !offer;
  })
  .catch(() => {}); // The next page asks again.
