-- For wrk: posts one body to each of some paths in turn. Its arguments are a file of paths, and the body.
local requests, at = {}, 0

function init(args)
  for path in io.lines(args[1]) do
    requests[#requests + 1] = wrk.format(args[2] and "POST" or "GET", path, nil, args[2])
  end
end

function request()
  at = at % #requests + 1
  return requests[at]
end
