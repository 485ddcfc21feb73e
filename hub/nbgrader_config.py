"""nbgrader's settings for every account on the hub."""

import sys

c = get_config()

# The same name as in the course's own nbgrader_config.py.
c.CourseDirectory.course_id = "regression"
c.Exchange.root = f"{sys.prefix}/exchange"
c.ExchangeFactory.collect = "coursetools.plugins.exchange.Collect"
c.Collect.own_accounts = True
c.ExchangeFactory.list = "coursetools.plugins.exchange.Listing"
# Validate starts a kernel of its own.
c.KernelManager.transport = "ipc"
