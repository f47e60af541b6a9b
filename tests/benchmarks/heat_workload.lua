-- Calls, tables, strings, sorting and garbage. The argument is the number of rounds.
local function fib(n) if n < 2 then return n end return fib(n - 1) + fib(n - 2) end

local function tree(depth)
  if depth == 0 then return {} end
  return { tree(depth - 1), tree(depth - 1) }
end

local sum = 0
for round = 1, tonumber(arg[1]) do
  sum = sum + fib(21) + #tree(11)
  local words, counts = {}, {}
  for i = 1, 3000 do words[i] = string.format("w%d", (i * 7919 + round) % 1009) end
  table.sort(words)
  for word in table.concat(words, " "):gmatch("%w+") do counts[word] = (counts[word] or 0) + 1 end
  for word, count in pairs(counts) do sum = sum + #word:upper() * count end
end
print(sum)
