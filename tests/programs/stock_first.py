"""A host that makes the stock skindetect, and only then loads our plugin."""

import gi

gi.require_version("Gst", "1.0")
from gi.repository import Gst  # noqa: E402

Gst.init(None)
Gst.ElementFactory.make("edgedetect")
stock = Gst.ElementFactory.make("skindetect")
Gst.ElementFactory.make("skinsegment")
print(stock.get_factory().get_plugin_name())
