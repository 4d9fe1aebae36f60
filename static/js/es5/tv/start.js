/* Count down to a planned night's start. Reaching it starts nothing. */
var start = (function () {
  'use strict';
  var COUNTED_MS = 24 * 60 * 60 * 1000;
  var WALL_CLOCK = { utcOffsets: [[0, 0]] };

  function dayAt(day, time) {
    return gettext('%(day)s at %(time)s', { day: day, time: time });
  }

  /* Return what to show: a heading, a large figure, a line under it, and all that in one line. */
  function read(plan, now) {
    if (plan.at === null) return { heading: gettext('Coming up'), figure: plan.date, below: plan.weekday, line: plan.day };
    var time = clock.timeOfDay(WALL_CLOCK, plan.wall);
    var left = clock.countdown(plan.at - now);
    if (plan.at - now > COUNTED_MS) {
      return { heading: gettext('Coming up'), figure: plan.date, below: dayAt(plan.weekday, time), line: dayAt(plan.day, time) };
    }
    if (plan.at <= now) {
      return {
        heading: gettext('Starting'),
        figure: gettext('soon'),
        below: gettext('Planned for %(time)s', { time: time }),
        line: gettext('Starting soon')
      };
    }
    return {
      heading: gettext('Starts in'),
      figure: left,
      below: gettext('At %(time)s', { time: time }),
      line: gettext('Starts in %(countdown)s', { countdown: left })
    };
  }

  /* Fill in the scene's countdown, and return its one line for the header. */
  function paint(snapshot, now) {
    if (!snapshot.start) return '';
    var reading = read(snapshot.start, now);
    page.all('[data-start]').forEach(function (element) {
      clock.write(element, reading[element.getAttribute('data-start')]);
    });
    return page.all('.page:not([hidden]) [data-start]').length ? '' : reading.line;
  }

  return { paint: paint };
})();
