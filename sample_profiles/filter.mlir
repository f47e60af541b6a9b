// A signal filter. Try it with --inline=inlining-threshold=120: a callee goes in
// if its ops are at most 120% of its caller's at that moment.

func.func private @log_overflow(f32)

func.func private @scale(%x: f32, %gain: f32) -> f32 {
  %half = arith.constant 0.5 : f32
  %0 = arith.mulf %x, %gain : f32
  %1 = arith.addf %0, %half : f32
  return %1 : f32
}

func.func private @smooth(%x: f32, %last: f32) -> f32 {
  %weight = arith.constant 0.25 : f32
  %0 = arith.subf %x, %last : f32
  %1 = arith.mulf %0, %weight : f32
  %2 = arith.addf %last, %1 : f32
  return %2 : f32
}

func.func private @clip(%x: f32) -> f32 {
  %top = arith.constant 1.0 : f32
  %over = arith.cmpf ogt, %x, %top : f32
  cf.cond_br %over, ^report, ^keep
^report:
  func.call @log_overflow(%x) : (f32) -> ()
  return %top : f32
^keep:
  return %x : f32
}

func.func private @calibrate(%gain: f32) -> f32 attributes {no_inline} {
  %0 = math.sqrt %gain : f32
  return %0 : f32
}

// Too small for @smooth at first. @scale makes it grow, and the second round takes @smooth too.
func.func @step(%x: f32, %last: f32, %gain: f32) -> f32 {
  %0 = call @smooth(%x, %last) : (f32, f32) -> f32
  %1 = call @scale(%0, %gain) : (f32, f32) -> f32
  %2 = arith.negf %1 : f32
  return %2 : f32
}

// A wrapper has two ops, so nearly any callee is too large for it.
func.func @limit(%x: f32) -> f32 {
  %0 = call @clip(%x) : (f32) -> f32
  return %0 : f32
}

func.func @run(%samples: memref<64xf32>, %raw_gain: f32) -> f32 {
  %first = arith.constant 0 : index
  %end = arith.constant 64 : index
  %one = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %gain = call @calibrate(%raw_gain) : (f32) -> f32
  %result = scf.for %i = %first to %end step %one iter_args(%last = %zero) -> f32 {
    %x = memref.load %samples[%i] : memref<64xf32>
    %y = func.call @step(%x, %last, %gain) : (f32, f32, f32) -> f32
    // @clip has three blocks, and the body of a loop may have only one.
    %z = func.call @clip(%y) : (f32) -> f32
    scf.yield %z : f32
  }
  %clipped = call @clip(%result) : (f32) -> f32
  return %clipped : f32
}
