byway.define.tool("inspect", { name = "Inspect", icon = "inspect", shortcut = "q", order = 0 })
