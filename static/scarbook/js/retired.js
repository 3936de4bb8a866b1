// Leaves the page that says a campaign is retired, once it has been brought back.
// A television may be showing it, so this keeps to the JavaScript of 2009.

(function() {
  var EVERY = 3000;
  var address = location.pathname + location.search;

  function check() {
    var request = new XMLHttpRequest();
    request.open("GET", address);
    request.timeout = EVERY;
    request.onload = function() {
      var isRetired = request.responseText.indexOf('id="campaign-retired"') >= 0;
      if (request.status < 500 && !isRetired) location.replace(address);
    };
    request.send();
  }

  setInterval(check, EVERY);
})();
