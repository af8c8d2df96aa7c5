---A name without its case, spaces and punctuation, so that two spellings of it are equal.
---@param name string|integer|nil
---@return string
return function(name)
  return (tostring(name or ""):lower():gsub("\u{2019}", ""):gsub("[%s%p]", ""))
end
