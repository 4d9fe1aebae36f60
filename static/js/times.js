// Write times of day as the clock does: in this device's way, such as 21:05 or 9:05 pm.
const style = new Intl.DateTimeFormat([], { hour: 'numeric', minute: '2-digit', timeZone: 'UTC' });

function rewrite() {
  for (const time of document.querySelectorAll('time')) {
    time.textContent = style.format(new Date(`2000-01-01T${time.dateTime}Z`)).toLowerCase();
  }
}

document.addEventListener('redrawn', rewrite);
rewrite();
