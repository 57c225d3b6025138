; A binary search's midpoint lies between its ends, in 32-bit arithmetic. The difference cannot wrap.
(declare-const low (_ BitVec 32))
(declare-const high (_ BitVec 32))
(define-fun middle () (_ BitVec 32) (bvadd low (bvlshr (bvsub high low) #x00000001)))

(assert (bvule low high))
(assert (not (and (bvule low middle) (bvule middle high))))
(check-sat)
